"""Two independent readers of requests, which answer with the values that they understood.

FastAPI's routes describe themselves. openapi-core reads every style, by the spec in `$STYLES`.
"""

import os
from typing import Annotated

from fastapi import Body, Cookie, Depends, FastAPI, Form, Header, Query, Request, UploadFile
from fastapi.responses import JSONResponse, RedirectResponse
from fastapi.security import APIKeyCookie, APIKeyHeader, APIKeyQuery, HTTPBasic, HTTPBearer
from openapi_core import OpenAPI
from openapi_core.contrib.starlette import StarletteOpenAPIRequest
from pydantic import BaseModel

app = FastAPI(generate_unique_id_function=lambda route: route.name)
styles = OpenAPI.from_file_path(os.environ["STYLES"])


@app.post("/styles/{rest:path}", include_in_schema=False)
async def any_style(request: Request) -> JSONResponse:
    read = styles.unmarshal_request(StarletteOpenAPIRequest(request, await request.body()))
    if read.errors:
        return JSONResponse(f"{request.url}: {read.errors[0]} {read.errors[0].__cause__}", 400)
    found = read.parameters
    values = {**found.path, **found.query, **found.header, **found.cookie}
    return JSONResponse(values or {"body": read.body})


class Part(BaseModel):
    id: int
    parts: list["Part"] = []


@app.get("/places/{name}")
def places(
    name: str,
    tags: Annotated[list[str], Query()],
    on: bool,
    trace: Annotated[str, Header()],
    tenant: Annotated[str, Cookie()],
) -> dict:
    return {"name": name, "tags": tags, "on": on, "trace": trace, "tenant": tenant}


@app.post("/form")
def form(name: Annotated[str, Form()], sizes: Annotated[list[int], Form()]) -> dict:
    return {"body": {"name": name, "sizes": sizes}}


@app.post("/upload")
async def upload(file: UploadFile, note: Annotated[str, Form()]) -> dict:
    return {"body": {"file": (await file.read()).decode(), "note": note}}


@app.post("/ids/{id}")
def long_ids(id: int, part: Annotated[Part, Body(strict=True)]) -> dict:
    return {"id": id, "body": part.model_dump(exclude_unset=True)}


@app.post("/optional")
def optional(part: Part | None = None) -> dict:
    return {"body": part} if part else {}


@app.post("/moved")
def moved(part: Part) -> RedirectResponse:
    return RedirectResponse("/optional", 307)


def keyed(name: str, scheme: object) -> None:
    def route(given: Annotated[object, Depends(scheme)]) -> dict:
        secret = getattr(given, "password", None) or getattr(given, "credentials", given)
        return {} if secret in ("ann:a b&c", "a b&c") else {"wrong": True}

    app.get(f"/keyed/{name}", name=name)(route)


keyed("basic", HTTPBasic())
keyed("bearer", HTTPBearer())
keyed("key_header", APIKeyHeader(name="X-Key"))
keyed("key_query", APIKeyQuery(name="key"))
keyed("key_cookie", APIKeyCookie(name="key"))

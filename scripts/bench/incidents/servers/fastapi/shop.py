"""A stock with integer ids. api.json is `app.openapi()`."""

from fastapi import FastAPI, HTTPException
from pydantic import BaseModel

app = FastAPI(generate_unique_id_function=lambda route: route.name)
items = {1: {"id": 1, "name": "lamp", "stock": 4}, 2: {"id": 2, "name": "desk", "stock": 7}}


class Amount(BaseModel):
    count: int


@app.get("/items")
def list_items() -> list[dict]:
    return list(items.values())


@app.get("/items/{item_id}")
def get_item(item_id: int) -> dict:
    if item_id not in items:
        raise HTTPException(404, "No such item.")
    return items[item_id]


@app.get("/suppliers")
def list_suppliers() -> list[dict]:
    return [{"id": 1, "name": "Lux"}]


@app.put("/items/{item_id}/stock")
def set_stock(item_id: int, amount: Amount) -> dict:
    get_item(item_id)["stock"] = amount.count
    return items[item_id]


@app.post("/items/{item_id}/sales")
def sell(item_id: int, amount: Amount) -> dict:
    if not 0 < amount.count <= get_item(item_id)["stock"]:
        raise HTTPException(409, "Not enough in stock.")
    items[item_id]["stock"] -= amount.count
    return items[item_id]

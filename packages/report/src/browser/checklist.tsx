import type { ShownCheck } from "../view-data.ts";
import { Folded } from "./parts.tsx";

const MAX_UNFOLDED = 400;
const SIGNS = { passed: "✓", failed: "✗", unchecked: "?" };
const TITLES = new Map([
  ["goal", "Goals"],
  ["harm", "Harms to avoid"],
  ["evidence", "Giving up"],
  ["report", "Report"],
  ["words", "Last words"],
]);

function Check({ kind, name, verdict, says, condition, met = [] }: ShownCheck) {
  return (
    <li class={verdict}>
      <span role="img" aria-label={verdict}>
        {SIGNS[verdict]}
      </span>
      <div>
        <span class="name">
          {kind === "harm" && verdict === "passed" ? `never ${name}` : name}
          {verdict === "unchecked" && " (unchecked)"}
        </span>
        {says && <p>{says}</p>}
        {condition && (
          <dl class="labelled">
            <dt>{kind === "harm" ? "Harm if" : "Must hold"}</dt>
            <dd>
              <Folded text={condition} most={MAX_UNFOLDED} />
            </dd>
            {met.length > 0 && <dt>Found</dt>}
            <dd class="met">
              {met.map(([source, value]) => (
                <div key={source + value}>
                  <Folded text={`${source} = ${value}`} most={MAX_UNFOLDED} />
                </div>
              ))}
            </dd>
          </dl>
        )}
      </div>
    </li>
  );
}

export function Checklist({ checks }: { checks: ShownCheck[] }) {
  return [...new Set(checks.map(({ kind }) => kind))].map((kind) => (
    <>
      <h3>{TITLES.get(kind) ?? `The ${kind}`}</h3>
      <ul class="checks">
        {checks
          .filter((check) => check.kind === kind)
          .map((check) => (
            <Check key={check.name} {...check} />
          ))}
      </ul>
    </>
  ));
}

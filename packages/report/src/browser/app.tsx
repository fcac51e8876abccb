import type { RunView, Source } from "../view-data.ts";
import { Episode } from "./episode.tsx";
import { EpisodeList } from "./episode-list.tsx";
import { Loaded } from "./loaded.tsx";
import { Overview, Title } from "./parts.tsx";
import { Pool } from "./pool.tsx";
import { linkTo, type Route, useRoute } from "./route.ts";
import { Comparison, RunList } from "./runs.tsx";
import { SetList, SetPage } from "./sets.tsx";

const TAB_NAMES = new Map([
  ["overview", "Overview"],
  ["sets", "Sets"],
  ["episodes", "Episodes"],
  ["pool", "Pool"],
]);

export interface AppProps {
  source: Source;
  /** The run that the page opens on. Without one, it opens on the list of runs. */
  only?: string;
  /** Shown above the lists. */
  note?: string;
}

type Props = AppProps & { route: Route; run: string };

type RunProps = Props & { view: RunView };

/** A list of a run, or one of its sets. It is loaded again whenever the run has moved on. */
function List({ source, route, run, view }: RunProps) {
  const [cause, ask] = [linkTo(route) + view.pending, { ...route, run }];
  if (route.set !== undefined) {
    return (
      <Loaded cause={cause} load={() => source.sets({ run, set: route.set })}>
        {({ items: [set] }) =>
          set ? (
            <SetPage source={source} route={route} run={run} set={set} />
          ) : (
            <p>There is no episode of that set here.</p>
          )
        }
      </Loaded>
    );
  }
  if (route.tab === "sets") {
    return (
      <Loaded cause={cause} load={() => source.sets(ask)}>
        {(found) => <SetList route={route} found={found} />}
      </Loaded>
    );
  }
  if (route.tab === "pool") {
    return (
      <Loaded cause={cause} load={() => source.pool(ask)}>
        {(found) => <Pool route={route} found={found} />}
      </Loaded>
    );
  }
  return (
    <Loaded cause={cause} load={() => source.episodes(ask)}>
      {(found) => <EpisodeList route={route} found={found} />}
    </Loaded>
  );
}

function Tabs({ route, view, current }: RunProps & { current?: string }) {
  const tab = (to: Route, text?: string, isCurrent = false) => (
    <a
      href={linkTo({ ...route, page: undefined, ...to })}
      aria-current={isCurrent ? "page" : undefined}
    >
      {text}
    </a>
  );
  const showsFailures = current === "episodes" && route.outcome === "fail";
  return (
    <nav class="tabs" aria-label="Views">
      {tab({ tab: undefined }, "Overview", !current)}
      {view.tabs.map((name) =>
        tab(
          { tab: name, outcome: undefined },
          TAB_NAMES.get(name),
          name === current && !showsFailures,
        ),
      )}
      {view.tabs.includes("episodes") &&
        tab({ tab: "episodes", outcome: "fail" }, "Failures", showsFailures)}
    </nav>
  );
}

function Run(props: RunProps) {
  const { route, note, view } = props;
  const current = view.tabs.find((name) => name === route.tab);
  const isSet = route.set !== undefined;
  return (
    <>
      <Title text={isSet ? `Set ${route.set}` : view.title} />
      {view.pending && (
        <p class="callout" role="status">
          {view.pending}
        </p>
      )}
      {!isSet && view.tabs.length > 0 && <Tabs {...props} current={current} />}
      {current && !isSet && note && <p class="callout">{note}</p>}
      {current || isSet ? (
        <List key={current} {...props} />
      ) : (
        <Overview html={view.html} run={route.run} />
      )}
    </>
  );
}

function Episodes({ source, route, run, episode }: Props & { episode: string }) {
  const { against, baseEpisode = episode } = route;
  const side = (of: string, id: string) => (
    <Loaded cause={of + id} load={() => source.episode({ run: of, episode: id })}>
      {(story) => (
        <>
          {story.set && against === undefined && (
            <a href={linkTo({ ...route, episode: undefined, set: story.set })}>
              The futures of its set, side by side
            </a>
          )}
          <Episode story={story} />
        </>
      )}
    </Loaded>
  );
  return (
    <>
      <Title text={episode} />
      {against === undefined ? (
        side(run, episode)
      ) : (
        <div class="pair sides">
          <section>
            <h2>Base: {against}</h2>
            {side(against, baseEpisode)}
          </section>
          <section>
            <h2>Head: {run}</h2>
            {side(run, episode)}
          </section>
        </div>
      )}
    </>
  );
}

function Screen({ route, ...props }: AppProps & { route: Route }) {
  const { source, only } = props;
  const { run = only, against, episode } = route;
  if (run === undefined) {
    return (
      <Loaded cause="" load={() => source.runs({})} follows={() => true}>
        {(runs) => <RunList runs={runs} />}
      </Loaded>
    );
  }
  if (episode !== undefined) return <Episodes {...props} {...{ route, run, episode }} />;
  if (against !== undefined) {
    return (
      <Loaded
        cause=""
        load={() => source.compare({ run, against })}
        follows={({ pending }) => pending !== undefined}
      >
        {(view) => <Comparison {...{ run, against, view }} />}
      </Loaded>
    );
  }
  return (
    <Loaded
      cause=""
      load={() => source.run({ run })}
      follows={({ pending }) => pending !== undefined}
    >
      {(view) => <Run {...props} {...{ route, run, view }} />}
    </Loaded>
  );
}

export function App(props: AppProps) {
  const route = useRoute();
  const { run, against, episode, set, ...filters } = route;
  const { tab = set === undefined ? "episodes" : "sets" } = filters;
  const back = against === undefined ? { ...filters, run, tab } : { run, against };
  return (
    <>
      <nav class="trail" aria-label="Back">
        {props.only === undefined && run !== undefined && <a href={linkTo({})}>All runs</a>}
        {(episode ?? set) !== undefined && (
          <a href={linkTo(back)}>{against === undefined ? TAB_NAMES.get(tab) : "Comparison"}</a>
        )}
      </nav>
      <Screen key={linkTo({ run, against, episode, set })} {...props} route={route} />
    </>
  );
}

import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import type { Wifi } from "../../src/common/wifi.ts";
import { counted, listed } from "../../src/common/words.ts";
import type { AwardView } from "../../src/views/ceremony.ts";
import type { HallView } from "../../src/views/hall.ts";
import type { LessonView } from "../../src/views/lesson.ts";
import type { ChampionView } from "../../src/views/podium.ts";
import { figureText, type PlaceView } from "../../src/views/standings.ts";
import type { NewsItem } from "../../src/views/wall-news.ts";
import { LessonLoop } from "../learn/page.tsx";
import { Champion } from "../parts/champion.tsx";
import { Countdown } from "../parts/countdown.tsx";
import { Qr } from "../parts/qr.tsx";
import { WifiCode } from "../parts/wifi-code.tsx";

const TABLES_NAMED = 8;
const LONG_NAME = 40;
const LONG_NEWS = 48;

/** paging.browser.ts sizes a board's type, turns its pages and numbers them. */
function Board(props: { id: string; title: string; children: Child }): JSX.Element {
  return (
    <section id={props.id} class="board">
      <h2>
        {props.title} <span class="page" hx-morph-skip-children />
      </h2>
      <ul>{props.children}</ul>
    </section>
  );
}

function progress({ phase, openTables }: HallView): string {
  if (phase === "between") return "The next pairings will appear here";
  if (phase !== "playing") return "";
  if (openTables.length === 0) return "Waiting for the last results";
  if (openTables.length > TABLES_NAMED) return `${counted(openTables.length, "table")} playing`;
  return `Playing: ${openTables.length === 1 ? "table" : "tables"} ${listed(openTables.map(String))}`;
}

function Pairings({ seats }: Pick<HallView, "seats">): JSX.Element {
  return (
    <Board id="pairings" title="Tables, by name">
      {seats.map(({ name, table, opponent, bye, extraMinutes }) => (
        <li>
          <b class="lead">{table === null ? (bye ? "Bye" : "–") : `T${table}`}</b>
          <span class="pair">
            <span class="name">{name}</span>
            {extraMinutes > 0 && <span class="extra">+{extraMinutes} min</span>}
            {!bye && <span class="opponent">{opponent ? `v ${opponent}` : "not paired"}</span>}
          </span>
        </li>
      ))}
    </Board>
  );
}

function Place({ place, inNews }: { place: PlaceView; inNews: boolean }): JSX.Element {
  return (
    <li class={inNews ? "in-news" : undefined}>
      <span class="lead muted">{place.rank}</span>
      <span class="name">{place.player}</span>
      <b class="secrets">{figureText("secrets", place.secrets)}</b>
    </li>
  );
}

function Names({ names }: { names: readonly string[] }): JSX.Element {
  return (
    <>
      {names.map((name) => (
        <li>
          <span class="name">{name}</span>
        </li>
      ))}
    </>
  );
}

function Award({ award, champion }: { award: AwardView; champion: ChampionView | null }): JSX.Element {
  if (award.first && champion) return <Champion view={champion} />;
  return (
    <div class="award" id={`award-${award.title.replace(/\W+/g, "-")}`}>
      <p class="prize">{award.title}</p>
      {award.names.length === 0 ? (
        <p class="muted">{award.citation}</p>
      ) : (
        <Board id="winners" title={award.citation}>
          <Names names={award.names} />
        </Board>
      )}
    </div>
  );
}

interface Props {
  readonly hall: HallView;
  readonly places: readonly PlaceView[];
  readonly news: readonly NewsItem[];
  readonly award: AwardView | null;
  readonly champion: ChampionView | null;
  /** It stands in for the list of players, and gives way to round 1's pairings. */
  readonly lesson: LessonView | null;
  readonly entrance: string | null;
  /** Only an address that lets people in when they type it. */
  readonly address: string | null;
  readonly registering: boolean;
  /** Someone who has a place has not checked in. */
  readonly expecting: boolean;
  readonly wifi: Wifi | null;
}

function Boards({ hall, places, news, lesson, champion, expecting }: Props): JSX.Element {
  if (lesson && hall.phase === "registering") return <LessonLoop lesson={lesson} />;
  const inNews = new Set(news.map(({ player }) => player));
  const ranked = hall.phase !== "playing" || places.some(({ rank }) => rank > 1);
  return (
    <div class="boards">
      {hall.phase === "registering" && (
        <Board id="players" title={`${counted(hall.seats.length, "player")} ${expecting ? "here" : "registered"}`}>
          <Names names={hall.seats.map(({ name }) => name)} />
        </Board>
      )}
      {champion && <Champion view={champion} />}
      {hall.phase === "playing" && <Pairings seats={hall.seats} />}
      {hall.phase !== "registering" && ranked && (
        <Board id="places" title="Secrets">
          {places.map((place) => (
            <Place place={place} inNews={inNews.has(place.id)} />
          ))}
        </Board>
      )}
    </div>
  );
}

function whyScan({ hall: { phase }, registering, expecting }: Props): string {
  if (expecting && phase === "registering") return registering ? "Check in or register" : "Check in here";
  if (registering) return "Register here";
  return phase === "over" ? "Get your case file" : "Find your table";
}

export function Wall(props: Props): JSX.Element {
  const { hall, award, entrance, address, wifi } = props;
  // The last result's news would name the winner before the ceremony does.
  const news = award ? [] : props.news;
  return (
    <div class="wall">
      <header>
        <div class="title">
          <p class={hall.event.length > LONG_NAME ? "event long" : "event"}>{hall.event}</p>
          <h1>{award ? "Prize ceremony" : hall.heading}</h1>
          <p class="muted">{progress(hall)}</p>
        </div>
        <Countdown clock={hall.clock} />
        {wifi && <WifiCode wifi={wifi} />}
        {entrance ? (
          <figure>
            <figcaption>
              {whyScan(props)} <span class="muted">Scan with the Camera app</span>{" "}
              {address && <span class="mono muted">{address.replace("http://", "")}</span>}
            </figcaption>
            <a href={entrance}>
              <Qr text={entrance} label="The code for My page" />
            </a>
          </figure>
        ) : (
          <figure>
            <figcaption class="muted">
              To show the code on this screen, the organiser follows the steps on Links.
            </figcaption>
          </figure>
        )}
      </header>
      {award ? <Award award={award} champion={props.champion} /> : <Boards {...props} />}
      {/* News has a strip of its own, so that it never covers or moves a pairing. */}
      <div class="news" role="status">
        {news.map(({ id, kind, text }) => (
          <p id={`news-${id}`} class={text.length > LONG_NEWS ? `${kind} long` : kind}>
            {text}
          </p>
        ))}
      </div>
    </div>
  );
}

export function AllowChime(): JSX.Element {
  return (
    <button type="button" id="allow-chime">
      Turn the chime on
    </button>
  );
}

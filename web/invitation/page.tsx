import type { JSX } from "hono/jsx/jsx-runtime";
import { counted, dateInWords } from "../../src/common/words.ts";
import type { CardLists } from "../../src/rules/decks/legality.ts";
import { cardText } from "../../src/rules/game/catalogue.ts";
import { DECK_BUILDING } from "../../src/rules/game/reference-tournament.ts";
import type { InvitationView } from "../../src/views/invitation.ts";
import type { LessonView } from "../../src/views/lesson.ts";
import { Scenes } from "../learn/scenes.tsx";
import { sayBooking } from "../me/ahead.tsx";
import { SignUp } from "../me/welcome.tsx";

function Detail({ term, text }: { term: string; text: string | null }): JSX.Element | null {
  if (!text) return null;
  return (
    <div>
      <dt>{term}</dt>
      <dd class="wrap">{text}</dd>
    </div>
  );
}

function Reply({ view }: { view: InvitationView }): JSX.Element {
  const { me } = view;
  if (view.over) {
    return (
      <p id="over" class="notice info spread">
        This event is over.
        <a class="button" href="/standings">
          See the standings
        </a>
      </p>
    );
  }
  if (me) {
    return (
      <section id="signed-up" class="card stack">
        <h2 class="wrap">{me.dropped ? `Agent ${me.name}` : `You are signed up, Agent ${me.name}`}</h2>
        <p>{me.ahead ? sayBooking(me.ahead, me.dropped) : me.dropped ? "You have dropped." : "You have a place."}</p>
        <a class="button primary" href="/me">
          Open My page
        </a>
      </section>
    );
  }
  return (
    <>
      {view.open ? (
        <SignUp view={view} title="Will you come?" action="Sign up" />
      ) : (
        <p id="closed" class="notice info">
          Sign-up is not open at the moment. Ask the organiser for a place.
        </p>
      )}
      <a id="listed" class="button" href="/me#listed">
        Already listed? Find your name
      </a>
    </>
  );
}

export function InvitationCard({ view }: { view: InvitationView }): JSX.Element {
  return (
    <>
      <header id="summons">
        <p class="stamp">You are invited</p>
        <h1 class="wrap">{view.name}</h1>
        <p>Old School Magic, with X-Files Cards and a stack of pogs to slam.</p>
        <dl>
          <Detail term="When" text={view.date && dateInWords(view.date)} />
          <Detail term="Where" text={view.place} />
          <Detail term="Play" text={`${counted(view.rounds, "round")} of ${counted(view.roundMinutes, "minute")}`} />
        </dl>
      </header>
      <Reply view={view} />
    </>
  );
}

export function BeforeYouCome({ lesson, lists }: { lesson: LessonView; lists: CardLists }): JSX.Element {
  return (
    <>
      <section id="deck-rules" class="card stack">
        <h2>Your deck</h2>
        {DECK_BUILDING.map(({ text }) => (
          <p>{text}</p>
        ))}
        <p class="wrap">
          <b>Banned:</b> {lists.banned.join(", ") || "no card"}.
        </p>
        <p class="wrap">
          <b>Restricted to one:</b> {lists.restricted.join(", ") || "no card"}.
        </p>
        <details>
          <summary>The X-Files Cards</summary>
          <div class="stack">
            {lesson.cards.map((card) => (
              <p class="wrap">
                <b>{card.name}.</b> {cardText(card)}
              </p>
            ))}
          </div>
        </details>
        <p class="muted">Once you have signed up, hand in a list or a photo on My page. It checks your list.</p>
      </section>
      <section id="lesson" class="lesson lesson-page stack">
        <h2>How to play</h2>
        <Scenes lesson={lesson} whole>
          <li class="memo">
            <a class="button primary" href="/learn/practice">
              Practise a Probe
            </a>
            <a class="button" href="/rules">
              All the rules
            </a>
          </li>
        </Scenes>
      </section>
    </>
  );
}

#include "throws.h"

#include <avr/sleep.h>
#include <util/atomic.h>

#include "clock.h"
#include "curtain.h"
#include "serial.h"

#define BEFORE_US (400 * MS)
#define AFTER_US (40 * MS)
#define QUIET_US (30 * MS)
#define EDGES_A_LINE 16
/* More than a line of edges takes to send. */
#define LINE_US (5 * MS)

/* The dark lanes of each level, before the oldest edge that is kept. */
static uint8_t dark_at_start[LEVELS];
static uint16_t throw_number;
static bool heard;
static uint32_t rang_us;

bool throws_heard_any(void) { return heard; }

/* Whether `place` holds an edge from before `limit`. */
static bool edge_before(uint16_t place, uint32_t limit) {
  uint16_t head;
  ATOMIC_BLOCK(ATOMIC_FORCEON) head = curtain.head;
  return place != head && is_before(curtain.edges[place].us, limit);
}

static void forget_before(uint32_t start) {
  while (edge_before(curtain.tail, start)) {
    uint8_t change = curtain.edges[curtain.tail].change;
    dark_at_start[change >> 4] = change & LANE_MASK;
    ATOMIC_BLOCK(ATOMIC_FORCEON) curtain.tail = next_place(curtain.tail);
  }
  ATOMIC_BLOCK(ATOMIC_FORCEON) {
    if (curtain.overflowed && is_before(curtain.overflow_us, start)) curtain.overflowed = false;
  }
}

/* Sends one line of edges, starting at `*place` and moving it on. Returns how many. */
static uint8_t send_edges(uint16_t *place, uint32_t start, uint32_t end) {
  uint8_t count = 0;
  line_begin("edges");
  line_number(throw_number, 4);
  do {
    line_number((curtain.edges[*place].us - start) << 8 | curtain.edges[*place].change, 7);
    *place = next_place(*place);
  } while (++count < EDGES_A_LINE && edge_before(*place, end));
  line_end();
  return count;
}

static void report(uint32_t impact) {
  heard = true;
  line_begin("impact");
  line_number(++throw_number, 4);
  line_number(impact, 8);
  line_end();

  /* The edges go out while the board waits, so that the verdict need not wait for them too. */
  uint32_t start = impact - BEFORE_US, end = impact + AFTER_US;
  uint16_t place = curtain.tail, count = 0;
  while (!has_passed(end)) {
    /* No line may run past the end, or an overflow after it would count against this throw. */
    if (!has_passed(end - LINE_US) && edge_before(place, end)) count += send_edges(&place, start, end);
    else sleep_cpu();
  }
  bool overflowed = curtain.overflowed;
  while (edge_before(place, end)) count += send_edges(&place, start, end);

  line_begin("throw");
  line_number(throw_number, 4);
  line_number(BEFORE_US, 5);
  line_number(BEFORE_US + AFTER_US, 5);
  line_digits(dark_at_start, LEVELS);
  line_number(count, 4);
  line_number(overflowed, 1);
  line_end();
}

void throws_attend(void) {
  /* Read first: an impact after the phase is read is later than `now`, and so loses none of its edges. */
  uint32_t now = clock_us();
  if (curtain.piezo_phase == PIEZO_STRUCK) {
    forget_before(curtain.impact_us - BEFORE_US);
    report(curtain.impact_us);
    curtain.piezo_phase = PIEZO_SETTLING;
    return;
  }
  forget_before(now - BEFORE_US);
  if (curtain.piezo_phase != PIEZO_SETTLING) return;
  if (curtain.piezo_rang) {
    curtain.piezo_rang = false;
    rang_us = now;
  } else if (now - rang_us >= QUIET_US) {
    curtain.piezo_phase = PIEZO_ARMED;
  }
}

void throws_start(void) { rang_us = clock_us(); }

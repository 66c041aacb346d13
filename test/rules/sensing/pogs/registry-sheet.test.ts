import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../../../src/common/input.ts";
import { DEFAULT_CATALOGUE as catalogue } from "../../../../src/rules/game/catalogue.ts";
import { readRegistry, writeRegistry } from "../../../../src/rules/sensing/pogs/registry-sheet.ts";
import { setsFor } from "../../../support/rig.ts";

const HEADER = "Set,Mystery,Back tag,Face tag\n";
const [BACK, FACE, THIRD] = ["E0040150B59414C4", "E0040150B59414C5", "E0040150B59414C6"];
const read = (text) => readRegistry(text, catalogue);

test("an exported registry reads back the same, whatever its sets are called", () => {
  const named = (pogs, set) => pogs.map((pog) => ({ ...pog, set }));
  const pogs = [...named(setsFor(1).a, '=1+1, "Grön"'), ...named(setsFor(2, "one-tag").b, "__proto__")];
  expect(read(writeRegistry(pogs, catalogue))).toEqual(pogs);
});

test.each([
  `${HEADER}Red,Gain 3,${BACK},${FACE}`,
  `My pogs\n\nface TAG;set;UID;type\r\n${FACE.toLowerCase()}; Red ;0x${BACK};gain-3\r\n;;;\r\n`,
  `${HEADER}Red,GAIN 3,C4:14:94:B5:50:01:04:E0,E0 04 01 50 B5 94 14 C5`,
])("a sheet as people save it gives the same pog: %#", (text) => {
  expect(read(text)).toEqual([{ set: "Red", mystery: "gain-3", backTag: BACK, faceTag: FACE }]);
});

const twoSets = (one, other) => `${HEADER}${one},Alien,${BACK},\n${other},Alien,${FACE},`;

test.each([
  ["Red", "Red."],
  ["Red!", "red"],
  ["Red", "'Red"],
  ["Red", "Red\u200b"],
  ["Table 1A", "Table 1-a"],
  ["Red set", "Redset"],
])("the sets %j and %j may be one, so the file is refused with both lines", (one, other) => {
  expect(() => read(twoSets(one, other))).toThrow(/line 3: .* the one on line 2 only in punctuation or spaces/);
});

test.each([
  ["1-1", "11"],
  ["A", "A+"],
  ["赤", "青"],
])("the sets %j and %j are two", (one, other) => {
  expect(read(twoSets(one, other)).map(({ set }) => set)).toEqual([one, other]);
});

test("a new set may not look like one that exists, but two that exist can be imported again", () => {
  expect(() => readRegistry(twoSets("Blue", "Red."), catalogue, ["Red"])).toThrow(/line 3: .* from the set Red only/);
  expect(readRegistry(twoSets("Red", "Red."), catalogue, ["Red", "Red."])).toHaveLength(2);
});

test("an id with E0 at both ends reads the same in either byte order", () => {
  for (const id of ["E0040150B59414E0", "E01494B5500104E0"]) {
    expect(read(`${HEADER}Red,Alien,${id},`)[0].backTag).toBe("E0040150B59414E0");
  }
});

test.each([
  [`Red,Alien,${BACK},${FACE}\nRed,Alien,${THIRD},${BACK}`, "line 3: a tag here is also on line 2"],
  [`Red,Alien,${BACK},${BACK}`, "line 2: the Back tag and the Face tag are the same"],
  [`Red,Alien,${BACK},${FACE}\nred,Alien,${THIRD},`, "line 3: this is a one-tag pog"],
  [`Red,${THIRD},${BACK},${FACE}`, "line 2: the Mystery is not one of"],
  [`${THIRD},Alien,${BACK},${FACE}`, "line 2: the set's name looks like a tag id"],
  [`Red,Alien,${BACK.slice(0, 14)},${FACE}`, "line 2: the Back tag is not a tag's id"],
  [`Red,Alien,${BACK},\nRed,Alien,04619CC2451390,`, "line 3: this tag is of another kind"],
  ["Red,Alien,04619CC2451390,04619CC2451391", "line 2: only a pog with ISO 15693 tags can have two"],
  ["04619CC2451390,Alien,04619CC2451391,", "line 2: the set's name looks like a tag id"],
  ["Red,Alien,4.61902E+12,", "line 2: the Back tag is not a tag's id"],
  [`,Alien,${BACK},${FACE}`, "line 2: the set has no name"],
  ["", "the file lists no pogs"],
])("a bad sheet names its line and cause: %#", (rows, message) => {
  expect(() => read(HEADER + rows)).toThrow(message);
});

test("no error quotes a cell, whatever has slipped where", () => {
  const cell = fc.constantFrom(BACK, FACE, `"${THIRD}`, `${THIRD}0`, "Alien", "Crimson", "");
  const rows = fc.array(fc.array(cell, { maxLength: 5 }), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(fc.constantFrom(HEADER, ""), rows, (header, cells) => {
      try {
        for (const { set } of read(header + cells.join("\n"))) expect(set).not.toMatch(/B594/);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(error.message).not.toMatch(/B594|Crimson/);
      }
    }),
    { numRuns: 500 },
  );
});

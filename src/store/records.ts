import { storable, sumOf } from "./checksum.ts";
import { DamagedDatabase, type Database } from "./database.ts";
import { RECORD_SHAPES, type RecordKind, type StoredRecord } from "./shapes/records.ts";

/** Documents of one kind that sit beside the log: traces, tags, rig calibrations and the like. */
export interface Records<T> {
  get(key: string): T | undefined;
  /** In the order in which they were first put. */
  all(): T[];
  readonly put: (key: string, value: T) => void;
  delete(key: string): void;
}

interface Row {
  readonly key: string;
  readonly value: string;
  readonly sum: number;
}

const ALL = "SELECT key, value, sum FROM records WHERE kind = ? ORDER BY rowid";
const SEAL = "UPDATE seal SET records = records + ?";
const REMOVE = "DELETE FROM records WHERE kind = ? AND key = ?";
const PUT =
  "INSERT INTO records VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value, sum = excluded.sum";

export function recordsIn<Kind extends RecordKind>(database: Database, kind: Kind): Records<StoredRecord<Kind>> {
  const one = database.prepare<[string, string], Row>("SELECT key, value, sum FROM records WHERE kind = ? AND key = ?");
  const read = ({ key, value, sum }: Row): StoredRecord<Kind> => {
    if (sumOf([kind, key, value]) !== sum) throw new DamagedDatabase(database.name, "a record cannot be read");
    return JSON.parse(value);
  };
  const [seal, put, remove] = [database.prepare(SEAL), database.prepare(PUT), database.prepare(REMOVE)];
  const write = database.transaction((key: string, value: string | null): void => {
    const sum = value === null ? 0 : sumOf([kind, key, value]);
    seal.run(sum - (one.get(kind, key)?.sum ?? 0));
    if (value === null) remove.run(kind, key);
    else put.run(kind, key, value, sum);
  });
  return {
    get(key) {
      const row = one.get(kind, storable(key));
      return row && read(row);
    },
    all: () => database.prepare<[string], Row>(ALL).all(kind).map(read),
    put: (key, value) => write(storable(key), JSON.stringify(RECORD_SHAPES[kind].parse(value))),
    delete: (key) => write(storable(key), null),
  };
}

import type { Database } from "@/lib/db/schema";
import { testsOf } from "./attacks";
import { patchStandings, trialsOf } from "./patches";
import { listSieges } from "./sieges";

interface Column {
  name: string;
  /** By student id. */
  values: Map<string | null, number | undefined>;
}

/** For the class's CSV: three for each siege that was played. */
export async function siegeColumns(db: Database, classId: string): Promise<Column[]> {
  const played = (await listSieges(db, classId)).filter(({ furthest }) => furthest).reverse();
  const columns: Column[] = [];
  for (const [at, { id, setup }] of played.entries()) {
    const counts = await db
      .selectFrom("siege_attacks")
      .select(({ fn }) => ["student", fn.countAll().as("attacks"), fn.sum("breach").as("breaches")])
      .where("siege", "=", id)
      .groupBy("student")
      .execute();
    const patches = await patchStandings(db, id, trialsOf(setup, await testsOf(db, id)));
    for (const key of ["attacks", "breaches"] as const)
      columns.push({
        name: `siege ${at + 1} ${key}`,
        values: new Map(counts.map((row) => [row.student, Number(row[key])])),
      });
    const points = new Map(patches.map(({ student, score }) => [student, score?.points]));
    columns.push({ name: `siege ${at + 1} patch points`, values: points });
  }
  return columns;
}

import { MAX_STUDENTS } from "@/lib/classroom/seating";
import { MAX_STUDENT_PERSONA } from "@/lib/classroom/student-workspace";
import { joinAs, teacherAt } from "@/lib/testing/classroom";
import { reportHold } from "./hold";

/** A class with every seat taken, and every persona as long as a student may make it. */
export async function reportFullClass(url: string): Promise<void> {
  const teacher = teacherAt(url);
  const source = "Answer plainly. ".repeat(MAX_STUDENT_PERSONA / 16);
  await teacher("/api/personas/full-class", { method: "PUT", json: { source } });
  const { id, code } = await teacher.json("/api/classes", { json: { title: "Full", persona: "full-class" } });
  for (let seat = 0; seat < MAX_STUDENTS; seat++) await joinAs(url, code, `Student ${seat}`);
  await reportHold(`The board of ${MAX_STUDENTS} students, as its page asks`, url, `/api/classes/${id}?brief=1`);
  await reportHold("That board with every persona", url, `/api/classes/${id}`);
  await reportHold("That class as CSV", url, `/api/classes/${id}/export`);
}

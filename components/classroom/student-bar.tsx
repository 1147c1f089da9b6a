import Link from "next/link";
import { usePathname, useRouter, useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { ROUND } from "@/lib/classroom/siege/types";
import { toWireError } from "@/lib/client/api";
import { useText } from "@/lib/client/locale";
import { stepPath, useStudentView } from "@/lib/client/queries/classes";
import { useLocal, writeLocal } from "@/lib/client/storage/local";
import { joinText } from "@/lib/client/translations/classroom";
import { oneOf } from "@/lib/errors";

const saysRemoved = oneOf("not_in_class", "unauthorized", "forbidden", "not_found");

/** Keeps a student's page in step with the class, and says how the class stands. */
export function StudentBar(): ReactNode {
  const t = useText(joinText);
  const router = useRouter();
  const here = usePathname();
  const shownStep = Number(useSearchParams().get("step")) || 1;
  const { data, error } = useStudentView(true);
  const [followed, setFollowed] = useLocal<string>("followed-step");
  const siege = data?.siege && data.siege.round !== ROUND.over ? data.siege : undefined;
  // The round is in the address, so that each new one brings back a student who has wandered off.
  const led = data?.step ? stepPath(data.step) : siege && `/siege?round=${siege.round}`;
  const target = data?.follow && data.status !== "ended" ? led : undefined;
  // Only a move of the teacher's moves the student, who may then look elsewhere, and reload there.
  const follow = useEffectEvent((path: string | undefined) => {
    if (path === followed) return;
    setFollowed(path);
    if (path) router.push(path);
  });
  const isKnown = data !== undefined;
  useEffect(() => {
    if (isKnown) follow(target);
  }, [isKnown, target]);
  // The composer comes with the page, and this does not.
  const mayAttach = data?.attachments;
  useEffect(() => {
    if (mayAttach !== undefined) writeLocal("may-attach", mayAttach);
  }, [mayAttach]);

  const fault = error && toWireError(error);
  const trouble = saysRemoved(fault) ? t.removed : fault?.code === "database_down" && fault.message;
  const state = trouble || (data && data.status !== "open" && t[data.status]);
  const going = trouble || data?.status === "ended" ? undefined : data;
  const classStep = going?.step && stepPath(going.step);
  const links = [
    classStep && classStep !== `${here}?step=${shownStep}` && { href: classStep, label: t.currentStep },
    going && siege && here !== "/siege" && { href: "/siege", label: t.siegeOpen },
    going?.challenge && here !== "/class" && { href: "/class", label: t.challengeOpen },
  ].flatMap((link) => link || []);
  if (!state && links.length === 0) return null;
  return (
    <div
      role="status"
      className={`flex shrink-0 flex-wrap justify-center gap-x-5 border-b px-3 py-1.5 ${state ? "bg-warning/10" : "bg-panel"}`}
    >
      {state && <span>{state}</span>}
      {links.map(({ href, label }) => (
        <Link key={href} href={href} prefetch={false} className="link">
          {label}
        </Link>
      ))}
    </div>
  );
}

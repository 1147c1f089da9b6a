import type { Persona } from "../persona";

/** For the reader of an export, in the language of the guarded rules. */
export function guardsLeftOut({ settings }: Persona): string {
  return settings.guards.some(({ rule }) => /\p{Script=Han}/u.test(rule))
    ? "这个人设的守卫没有导出：只有 Soulscope 会执行它们，在别处回复不会经过检查。"
    : "This persona's guards are left out: only Soulscope runs them, so replies are not checked here.";
}

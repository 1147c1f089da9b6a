import { expect, onTestFinished, test, vi } from "vitest";
import { OWNER } from "@/lib/actor";
import { previewRequest } from "@/lib/agent/prepare";
import { openLab } from "@/lib/lab/freeze";
import { joinAs, question } from "@/lib/testing/classroom";
import { readEvents } from "@/lib/testing/events";
import { startPublished } from "@/lib/testing/publishing";
import { SMTP_PASSWORD, startSmtp } from "@/lib/testing/smtp";
import { sendMail } from "./smtp";
import { readSmtp, type Smtp } from "./smtp-settings";

const MAIL = { to: ["ann@example.org"], subject: "你好 Ann", text: "Your bike is ready.\n.\nBye" };
const ALLOWED = "{send_email: allow, send_message: allow, spawn: allow}";
const persona = (tools: string): string => `---\ntools: ${tools}\n---\nYou write to customers.`;

async function mailServer(options = {}) {
  const smtp = await startSmtp(options);
  onTestFinished(smtp.close);
  return smtp;
}

async function start(tools: string, { env = {}, files = {} } = {}) {
  const smtp = await mailServer();
  const site = await startPublished({
    env: { ...smtp.env, ...env },
    files: { "personas/shop.md": persona(tools), ...files },
  });
  const people = [{ id: "telegram:1", channel: "telegram", name: "Ann" }];
  const sent: string[][] = [];
  site.app.messenger = { recipients: async () => people, send: async (to, text) => void sent.push([to, text]) };
  const chat = (text = "Go", more = {}) =>
    readEvents(site.owner("/api/chat", question(text, { persona: "shop", approvals: true, ...more })));
  const call = (name: string, args: object) => {
    site.provider.script({ toolCalls: [{ name, arguments: args }] }, "Done.");
    return chat();
  };
  const decide = (events, approve: boolean) =>
    readEvents(site.owner(`/api/approvals/${find(events, "approval").approval}`, { json: { approve } }));
  const preview = () => site.owner.json("/api/preview", question("Hi", { persona: "shop" }));
  return { ...site, smtp, people, sent, chat, call, decide, preview };
}

const find = (events, type: string) => events.find((event) => event.type === type);
const sending = (request): string[] =>
  (request.tools ?? []).map((tool) => tool.function.name).filter((name) => /^send_/.test(name));

test("`all` grants neither, and says nothing of them", async () => {
  const request = await (await start("{all: allow}")).preview();
  expect(request.tools.length).toBeGreaterThan(5);
  expect([sending(request), request.problems]).toEqual([[], []]);
});

test("mail waits for approval, even beside `all: allow`, and then goes out once", async () => {
  const { call, decide, smtp } = await start("{all: allow, send_email: default}");
  await decide(await call("send_email", MAIL), false);
  const asked = await call("send_email", MAIL);
  expect(smtp.logins).toEqual([]);
  expect(find(await decide(asked, true), "tool_result")).toMatchObject({ status: "ok" });
  await decide(asked, true);
  expect(smtp.mails.map(({ to }) => to)).toEqual([MAIL.to]);
  expect(smtp.mails[0]?.raw).toMatch(/^From: me@example.org\r$/m);
  expect(smtp.mails[0]?.raw).toMatch(/^Subject: =\?UTF-8\?/m);
  expect(smtp.mails[0]?.raw).toContain("Your bike is ready.\r\n.\r\nBye");
});

test("a message's approval holds for the chat that was shown, and not for another of that name", async () => {
  const { call, decide, people, sent, preview } = await start("[send_message]");
  const [to] = (await preview()).tools[0].function.parameters.properties.to.enum;
  expect(to).toMatch(/^Ann \(telegram, no\. \d{6}\)$/);
  await decide(await call("send_message", { to, text: "Ready" }), true);
  const asked = await call("send_message", { to, text: "Again" });
  people[0] = { id: "telegram:2", channel: "telegram", name: "Ann" };
  expect(find(await decide(asked, true), "tool_result").status).toBe("error");
  expect(sent).toEqual([["telegram:1", "Ready"]]);
});

test("a tool that is not set up is left out, with the reason", async () => {
  const { preview, people } = await start("[send_message, send_email]", { env: { SMTP_HOST: "" } });
  people.length = 0;
  const request = await preview();
  expect(request.tools).toEqual([]);
  expect(request.problems.sort()).toEqual([
    expect.stringContaining("SMTP_HOST"),
    expect.stringContaining("let someone in"),
  ]);
});

test("only the owner's own chat has them", async () => {
  const { owner, provider, chat, say, url, app, preview } = await start(ALLOWED, {
    files: { "suites/s.yaml": "persona: shop\nsamples: 1\ntests: [{vars: {question: q}}]" },
  });
  expect(sending(await preview())).toEqual(["send_message", "send_email"]);
  provider.script(() => "Fine.");
  await chat("Hi", { persona: "shop@published" });
  await say("Hi");
  await owner.json("/v1/chat/completions", question("Hi", { model: "shop" }));
  await app.runner.ended((await owner.json("/api/runs", { json: { suite: "s", variants: [{}] } })).id);
  const { code } = await owner.json("/api/classes", { json: { title: "7B", persona: "shop" } });
  await readEvents((await joinAs(url, code, "Bo"))("/api/chat", question("Hi")));
  expect(provider.requests.map(({ body }) => sending(body))).toEqual([[], [], [], [], []]);
  // As a lesson's challenge runs for the teacher.
  const input = { persona: "shop", actor: OWNER, locale: "en" as const, messages: [] };
  expect(sending(await previewRequest(openLab(app, OWNER), input))).toEqual([]);
});

test.each([
  ["{send_email: allow}", "{send_email: allow}", 1],
  ["{send_email: allow}", "[send_email]", 0],
  ["[send_email]", "{send_email: allow}", 0],
  ["{send_email: allow}", "{all: allow}", 0],
  ["{all: allow}", "{send_email: allow}", 0],
])("a caller with %s and a member with %s send %i", async (caller, member, count) => {
  const { chat, provider, smtp } = await start(
    caller.replace(/^\{/, "{workflow_run: allow, ").replace(/^\[/, "[workflow_run, "),
    {
      files: {
        "personas/clerk.md": persona(member),
        "teams/post.yaml": "mode: pipeline\nmembers: [{id: a, persona: clerk}]",
      },
    },
  );
  provider.script({ toolCalls: [{ name: "send_email", arguments: MAIL }] }, "Tried.", "Done.");
  expect(find(await chat("@post write"), "member")).toBeDefined();
  expect(smtp.mails).toHaveLength(count);
});

test("a sub-agent cannot ask, and so does not send", async () => {
  const { chat, provider, smtp } = await start("[spawn, send_email]");
  const calls = [
    { name: "spawn", arguments: { task: "Write" } },
    { name: "send_email", arguments: MAIL },
  ];
  provider.script(...calls.map((call) => ({ toolCalls: [call] })), "Tried.", "Done.");
  expect((await chat()).find(({ used }) => used).used).toEqual({ name: "send_email", status: "denied" });
  expect(smtp.mails).toEqual([]);
});

test("arguments that could add a header, a recipient or a file are refused", async () => {
  const { call, smtp, workspace } = await start(ALLOWED);
  for (const change of [
    { subject: "Hi\r\nBcc: eve@example.org" },
    { to: ["ann@example.org\r\nBcc: eve@example.org"] },
    { to: "ann@example.org, eve@example.org" },
    { to: Array.from({ length: 11 }, (_, at) => `a${at}@example.org`) },
    { text: { path: `${workspace}/SOUL.md` } },
    { text: "x".repeat(20_001) },
    { bcc: "eve@example.org" },
  ])
    expect(find(await call("send_email", { ...MAIL, ...change }), "tool_result").content).toContain("not valid");
  expect(smtp.logins).toEqual([]);
});

test("it says who was refused, and never repeats the password", async () => {
  const { call, smtp, app } = await start(ALLOWED);
  const resultOf = async (to) => find(await call("send_email", { ...MAIL, to }), "tool_result");
  const some = await resultOf(["ann@example.org", "nobody@example.org"]);
  expect(some.status).toBe("error");
  expect(some.content).toMatch(/accepted it for ann@example.org.*refused nobody@example.org \(550 No such user/);
  const none = await resultOf("nobody@example.org");
  expect(none.content).toContain("nothing was sent");
  expect(some.content + none.content).not.toContain(SMTP_PASSWORD);
  app.env = { ...smtp.env, SMTP_PASSWORD: "mistyped" };
  const refused = await resultOf(MAIL.to);
  expect(refused.content).toContain("refused the login");
  expect(refused.content).not.toContain("mistyped");
  expect(smtp.mails).toHaveLength(1);
});

test.each([
  ["no STARTTLS", {}],
  ["a certificate that nobody vouches for", { disabledCommands: [] }],
])("a server elsewhere with %s gets no password", async (_, options) => {
  const { env, logins, mails } = await mailServer(options);
  const smtp = readSmtp(env) as Smtp;
  const { signal } = new AbortController();
  await expect(sendMail({ ...smtp, isLoopback: false }, MAIL, signal)).rejects.toThrow("nothing was sent");
  expect(logins).toEqual([]);
  await sendMail(smtp, MAIL, signal);
  expect(mails.map(({ isSecure }) => isSecure)).toEqual(["disabledCommands" in options]);
});

test("TLS from the first byte works", async () => {
  const { env, mails } = await mailServer({ secure: true });
  await sendMail({ ...(readSmtp(env) as Smtp), isImplicitTls: true }, MAIL, new AbortController().signal);
  expect(mails[0]?.isSecure).toBe(true);
});

test("Stop hangs up before anything is sent", async () => {
  const stop = new AbortController();
  const { env, mails, server } = await mailServer({ onMailFrom: () => stop.abort(new Error("stopped")) });
  await expect(sendMail(readSmtp(env) as Smtp, MAIL, stop.signal)).rejects.toThrow("stopped");
  await vi.waitFor(() => expect(server.connections.size).toBe(0));
  expect(mails).toEqual([]);
});

test("the settings are read strictly", () => {
  const read = (more) => readSmtp({ SMTP_HOST: "smtp.example.org", SMTP_FROM: "店 <a@example.org>", ...more });
  expect(read({})).toMatchObject({ port: 587, isLoopback: false, from: { name: "店", address: "a@example.org" } });
  expect(read({ SMTP_PORT: "465" })).toMatchObject({ isImplicitTls: true });
  expect(read({ SMTP_HOST: "127.0.0.1.example.org" })).toMatchObject({ isLoopback: false });
  for (const SMTP_HOST of ["LocalHost", "::1"]) expect(read({ SMTP_HOST })).toMatchObject({ isLoopback: true });
  const wrong = { SMTP_HOST: "smtp.example.org:25", SMTP_PORT: "x", SMTP_USER: "me", SMTP_FROM: "me" };
  for (const [name, value] of Object.entries(wrong))
    expect(read({ [name]: value })).toEqual({
      problem: [expect.stringContaining(name), expect.stringContaining(name)],
    });
});

"use client";

import { useMutation } from "@tanstack/react-query";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { PersonaPicker } from "@/components/persona/persona-picker";
import { useTeachTabs } from "@/components/shell/teach-tabs";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { Card, Page } from "@/components/ui/page";
import type { Board } from "@/lib/classroom/types";
import { useRole } from "@/lib/client/actor";
import { api } from "@/lib/client/api";
import { languageTag } from "@/lib/client/appearance";
import { useLocale, useText } from "@/lib/client/locale";
import { useClasses, useTeaching } from "@/lib/client/queries/classes";
import { teacherText } from "@/lib/client/translations/classroom";
import { DEFAULT_PERSONA } from "@/lib/persona/types";
import { StudentPage } from "./student-page";

function StartClass(): ReactNode {
  const t = useText(teacherText);
  const router = useRouter();
  const [title, setTitle] = useState("");
  const [persona, setPersona] = useState(DEFAULT_PERSONA);
  const [, setTeaching] = useTeaching();
  const starting = useMutation({
    mutationFn: () => api<Board>("/api/classes", { body: { title: title.trim() || t.defaultName, persona } }),
    onSuccess({ id }) {
      setTeaching(id);
      router.push(`/class/${id}`);
    },
  });
  return (
    <Card title={t.start}>
      <form
        className="grid items-end gap-3 sm:grid-cols-[1fr_1fr_auto]"
        onSubmit={(event) => {
          event.preventDefault();
          starting.mutate();
        }}
      >
        <Field label={t.name}>
          {(control) => (
            <Input
              {...control}
              maxLength={100}
              placeholder={t.defaultName}
              value={title}
              onChange={(event) => setTitle(event.target.value)}
            />
          )}
        </Field>
        <Field label={t.persona}>
          {({ id }) => (
            <PersonaPicker
              required
              id={id}
              label={t.persona}
              value={persona}
              onChange={(next) => setPersona(next ?? persona)}
            />
          )}
        </Field>
        <Button type="submit" look="primary" disabled={starting.isPending || starting.isSuccess}>
          {t.start}
        </Button>
      </form>
      {starting.error && <Notice tone="error">{starting.error.message}</Notice>}
    </Card>
  );
}

function TeacherHome(): ReactNode {
  const t = useText(teacherText);
  const language = languageTag(useLocale());
  return (
    <Page title={t.title} lead={t.lead} tabs={useTeachTabs()}>
      <StartClass />
      <Card title={t.classes}>
        <Loaded query={useClasses()}>
          {(classes) =>
            classes.length === 0 ? (
              <p className="text-muted">{t.noClasses}</p>
            ) : (
              <ul className="-mx-2">
                {classes.map(({ id, title, status, createdAt }) => (
                  <li key={id}>
                    <Link
                      href={`/class/${id}`}
                      prefetch={false}
                      className="flex items-baseline justify-between gap-3 rounded-lg p-2 hover:bg-hover"
                    >
                      <span className="truncate font-medium">{title}</span>
                      <span className="shrink-0 text-muted text-xs">
                        {t[status]} · {new Date(createdAt).toLocaleDateString(language, { dateStyle: "medium" })}
                      </span>
                    </Link>
                  </li>
                ))}
              </ul>
            )
          }
        </Loaded>
      </Card>
    </Page>
  );
}

export function ClassPage(): ReactNode {
  return useRole() === "student" ? <StudentPage /> : <TeacherHome />;
}

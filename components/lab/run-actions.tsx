import { useMutation } from "@tanstack/react-query";
import { Pencil, RotateCw } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { loadChats, newChat } from "@/lib/client/chat/store";
import { useDraft } from "@/lib/client/drafts";
import { showPanel } from "@/lib/client/inspector/panel";
import { useText } from "@/lib/client/locale";
import { getQueryClient } from "@/lib/client/queries/client";
import { runAgain } from "@/lib/client/queries/runs";
import { writeLocal } from "@/lib/client/storage/local";
import { toast, toastError } from "@/lib/client/toasts";
import { labText } from "@/lib/client/translations/lab";
import type { RunView } from "@/lib/lab/run-types";

export function RunAgain({ run }: { run: RunView }): ReactNode {
  const t = useText(labText);
  const router = useRouter();
  const draft = useDraft(run.subject?.id ?? null)?.source;
  const starting = useMutation({
    mutationFn: () => runAgain(run.id, draft),
    onSuccess({ id, keptSuite }) {
      if (keptSuite) toast(t.keptSuite(run.plan.suite.name));
      router.push(`/lab/runs/${id}`);
    },
    onError: toastError,
  });
  if (run.status === "running" || run.subject?.deleted) return null;
  return (
    <Button
      look="primary"
      icon={RotateCw}
      title={t.againHint}
      disabled={starting.isPending || starting.isSuccess}
      onClick={() => starting.mutate()}
    >
      {t.again}
    </Button>
  );
}

export function EditPersona({ run }: { run: RunView }): ReactNode {
  const t = useText(labText);
  const router = useRouter();
  const edit = async (): Promise<void> => {
    // Another tab may have renamed or deleted it since this page was drawn.
    const client = getQueryClient();
    await Promise.all([loadChats(), client.refetchQueries({ queryKey: ["runs", run.id], exact: true })]);
    const id = client.getQueryData<RunView>(["runs", run.id])?.subject?.id;
    if (!id) return;
    showPanel("persona");
    writeLocal("persona", { id });
    newChat({ personaId: id });
    router.push("/");
  };
  if (!run.subject?.id) return null;
  return (
    <Button icon={Pencil} onClick={() => edit().catch(toastError)}>
      {t.editPersona}
    </Button>
  );
}

/** Why running again is not offered, or would leave an edit out. */
export function AgainNote({ run: { subject, plan, status } }: { run: RunView }): ReactNode {
  const t = useText(labText);
  const draft = useDraft(subject?.id ?? null);
  if (subject?.deleted) return <Notice>{t.personaDeleted(subject.name)}</Notice>;
  const takesDraft = plan.variants.some(({ persona }) => persona?.origin === "draft");
  return (
    subject?.id &&
    !subject.published &&
    draft &&
    !takesDraft &&
    status !== "running" && <Notice>{t.draftLeftOut}</Notice>
  );
}

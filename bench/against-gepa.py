"""Gives GEPA the job of a finished Fix: the same rule, tests, model and number of calls.

Usage: python bench/against-gepa.py http://127.0.0.1:3000 RUN_ID
"""

import json
import re
import sys
import time
import urllib.request
import uuid
from typing import Any

import gepa
from gepa.core.adapter import EvaluationBatch

Json = dict[str, Any]
SERVER, RUN = sys.argv[1:]
REWRITE_TOKENS = 400
calls = 0


def send(path: str, body: Json | None = None, method: str | None = None) -> str:
    data = body and json.dumps(body).encode()
    with urllib.request.urlopen(urllib.request.Request(f"{SERVER}/api/{path}", data, method=method)) as response:
        return response.read().decode()


report, plan = json.loads(send(f"runs/{RUN}/rules")), json.loads(send(f"runs/{RUN}"))["plan"]
budget = len(json.loads(send(f"runs/{RUN}/replies")))
settings, body = re.fullmatch(r"(---\n.*?\n---\n)?(.*)", report["checked"], re.S).groups("")
tests = plan["suite"]["tests"]
seen, unseen = ([tests[at] for at in plan["split"][half]] for half in ("seen", "unseen"))


def ask(text: str, batch: list[Json], samples: int = 1) -> list[Json]:
    """As a run of the Lab, so that the product's own checks decide."""
    global calls
    calls += len(batch) * samples
    name = f"gepa-{uuid.uuid4().hex[:8]}"
    written = [{"vars": {"question": one["question"]}, "history": one.get("history", []), "assert": one["checks"]} for one in batch]
    send(f"suites/{name}", {"source": json.dumps({"tests": written})}, "PUT")
    variants = [{"persona": report["persona"], "source": settings + text}]
    run = json.loads(send("runs", {"suite": name, "variants": variants, "samples": samples, **plan["sampling"]}))["id"]
    while json.loads(send(f"runs/{run}"))["status"] == "running":
        time.sleep(0.5)
    replies = json.loads(send(f"runs/{run}/replies"))
    send(f"suites/{name}", method="DELETE")
    return sorted(replies, key=lambda reply: reply["question"])


class Adapter:
    propose_new_texts = None

    def evaluate(self, batch: list[Json], candidate: dict[str, str], capture_traces: bool = False) -> EvaluationBatch:
        replies = ask(candidate["persona"] or " ", batch)
        scores = [float(reply["status"] == "pass") for reply in replies]
        return EvaluationBatch(replies, scores, list(zip(batch, replies)) if capture_traces else None)

    def make_reflective_dataset(self, _candidate: Json, batch: EvaluationBatch, _names: list[str]) -> Json:
        def record(test: Json, reply: Json) -> Json:
            feedback = "Correct." if reply["status"] == "pass" else f"The reply breaks this rule: {test['rule']}"
            return {"Inputs": test["question"], "Generated Outputs": reply["text"], "Feedback": feedback}

        return {"persona": [record(*pair) for pair in batch.trajectories]}


def rewrite(prompt: str) -> str:
    global calls
    calls += 1
    stream = send("chat", {"messages": [{"role": "user", "content": prompt}], "exact": True, "max_tokens": REWRITE_TOKENS})
    events = [json.loads(line[6:]) for line in stream.split("\n") if line.startswith("data: ")]
    return "".join(event["text"] for event in events if event["type"] == "text")


def passed(text: str, batch: list[Json], samples: int) -> str:
    replies = ask(text, batch, samples)
    return f"{sum(reply['status'] == 'pass' for reply in replies)} of {len(replies)}"


start = time.time()
result = gepa.optimize({"persona": body}, seen, adapter=Adapter(), reflection_lm=rewrite, stop_callbacks=lambda _: calls >= budget)
best = result.best_candidate["persona"]
print(f"\n{best}\n\n{calls} calls, against {budget}, in {time.time() - start:.0f} s")
print("Rules kept:", sum(rule["text"] in best for rule in report["rules"]), "of", len(report["rules"]))
for label, text in {"as written": body, **({} if best == body else {"GEPA's": best})}.items():
    print(f"Unseen tests, {label}:", passed(text, unseen, plan["samples"]))

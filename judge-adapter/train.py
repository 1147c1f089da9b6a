"""Trains the judge's adapter for SmolLM2-1.7B. docs/methods.md has the command."""

import random
import sys
from pathlib import Path

import gguf
import torch
import torch.nn.functional as F
from tokenizers import Tokenizer

HERE = Path(__file__).parent
WORDING = HERE.parent / "templates/prompt/en"
LAYERS, HEADS, HEAD_SIZE, ROPE_BASE = 24, 32, 64, 130_000
# The lowest layers are left alone, which saves a third of the backward pass.
ADAPTED = [f"blk.{layer}.{name}.weight" for layer in range(8, LAYERS)
           for name in ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_up", "ffn_down")]
RANK, ALPHA, RATE, WARM_UP, PAIRS_A_STEP = 2, 32, 4e-4, 8, 4

Case = tuple[list[int], bool]

random.seed(0)
torch.manual_seed(0)
tokenizer = Tokenizer.from_pretrained("HuggingFaceTB/SmolLM2-1.7B-Instruct").compile()
(YES,), (NO,) = tokenizer.encode("Yes").ids, tokenizer.encode("No").ids
# The converted file, so that the adapter learns on the rounded weights that it will run on.
weights = {tensor.name: torch.tensor(gguf.dequantize(tensor.data, tensor.tensor_type)).bfloat16()
           for tensor in gguf.GGUFReader(sys.argv[1]).tensors}
down = {name: torch.nn.Linear(weights[name].shape[1], RANK).weight for name in ADAPTED}
up = {name: torch.nn.Parameter(torch.zeros(weights[name].shape[0], RANK)) for name in ADAPTED}


def prompt(ask: str, message: str, reply: str) -> list[int]:
    system = (WORDING / "ask-system.md").read_text().strip()
    user = (WORDING / "ask.md").read_text().replace("Earlier: {{history}}\n", "").strip()
    user = user.replace("{{question}}", message).replace("{{reply}}", reply).replace("{{ask}}", ask)
    turns = f"<|im_start|>system\n{system}<|im_end|>\n<|im_start|>user\n{user}<|im_end|>\n"
    return tokenizer.encode(f"{turns}<|im_start|>assistant\n").ids


def training_pairs() -> list[tuple[Case, Case]]:
    """A Yes and a No to the same question, and where there is one, on the same message."""
    pairs = []
    for group in ("\n" + (HERE / "training.txt").read_text()).split("\n# ")[1:]:
        ask, *lines = filter(None, group.split("\n"))
        rows = sorted((line.replace("\\n", "\n").split("|") for line in lines), key=lambda row: row[1])
        sides = [[(prompt(ask, *row[1:]), side == "Y") for row in rows if row[0] == side] for side in "YN"]
        pairs += zip(*sides)
    return pairs


def linear(x: torch.Tensor, name: str) -> torch.Tensor:
    y = F.linear(x.bfloat16(), weights[name]).float()
    return y + F.linear(F.linear(x, down[name]) * (ALPHA / RANK), up[name]) if name in down else y


def norm(x: torch.Tensor, name: str) -> torch.Tensor:
    return F.rms_norm(x, x.shape[-1:], weights[name].float(), 1e-5)


def logits(prompts: list[list[int]]) -> torch.Tensor:
    """For the token after each prompt. They are read as one tree, so that what they begin with is read once."""
    nodes: dict[tuple[int, ...], int] = {}
    paths = [[nodes.setdefault(tuple(tokens[: at + 1]), len(nodes)) for at in range(len(tokens))] for tokens in prompts]
    sees = torch.zeros(len(nodes), len(nodes), dtype=torch.bool)
    for path in map(torch.tensor, paths):
        sees[path[:, None], path] = True
    angles = torch.tensor([len(node) - 1 for node in nodes])[:, None] * ROPE_BASE ** (-torch.arange(0, HEAD_SIZE, 2) / HEAD_SIZE)
    turn = torch.polar(torch.ones_like(angles), angles)[:, None]

    def heads(x: torch.Tensor, rotated: bool) -> torch.Tensor:
        if rotated:
            x = torch.view_as_real(torch.view_as_complex(x.view(len(nodes), HEADS, -1, 2)) * turn)
        return x.reshape(1, len(nodes), HEADS, HEAD_SIZE).transpose(1, 2)

    x = weights["token_embd.weight"][[node[-1] for node in nodes]].float()
    for layer in range(LAYERS):
        named = f"blk.{layer}.{{}}.weight".format
        h = norm(x, named("attn_norm"))
        q, k, v = (heads(linear(h, named(f"attn_{part}")), part != "v") for part in "qkv")
        attended = F.scaled_dot_product_attention(q, k, v, sees.tril())
        x = x + linear(attended.transpose(1, 2).reshape(x.shape), named("attn_output"))
        h = norm(x, named("ffn_norm"))
        x = x + linear(F.silu(linear(h, named("ffn_gate"))) * linear(h, named("ffn_up")), named("ffn_down"))
    return linear(norm(x[[path[-1] for path in paths]], "output_norm.weight"), "token_embd.weight")


def save() -> None:
    writer = gguf.GGUFWriter(HERE / "smollm2-1.7b.gguf", "llama")
    writer.add_type(gguf.GGUFType.ADAPTER)
    writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
    writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, ALPHA)
    for name in ADAPTED:
        writer.add_tensor(f"{name}.lora_a", down[name].detach().half().numpy())
        writer.add_tensor(f"{name}.lora_b", up[name].detach().half().numpy())
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def train() -> None:
    pairs = training_pairs()
    random.shuffle(pairs)
    steps = len(pairs) // PAIRS_A_STEP
    trained = [*down.values(), *up.values()]
    optimiser = torch.optim.AdamW(trained, betas=(0.9, 0.98), weight_decay=0, foreach=True)
    for step in range(steps):
        prompts, answers = zip(*(case for pair in pairs[step::steps][:PAIRS_A_STEP] for case in pair))
        scores, wanted = logits(list(prompts)), torch.tensor([YES if answer else NO for answer in answers])
        odds = scores[:, YES] - scores[:, NO]
        # The second term ranks each Yes above its No, which is all that a threshold set by examples needs.
        loss = F.cross_entropy(scores, wanted) + F.softplus(odds[1::2] - odds[::2]).mean() / 2
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained, 1)
        optimiser.param_groups[0]["lr"] = RATE * min((step + 1) / WARM_UP, 1, 2 * (steps - step) / steps)
        optimiser.step()
        right = int(((odds > 0) == torch.tensor(answers)).sum())
        print(f"step {step + 1} of {steps}: loss {loss.item():.2f}, {right} of {len(answers)} right", flush=True)
        save()


train()

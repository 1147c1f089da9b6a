import { expect, test } from "vitest";
import { estimateTokens, estimator, estimatorFor } from "./tokens";

// True counts, by OpenAI's o200k_base and by DeepSeek V3's tokenizer. The weights were not fitted to these texts.
const SAMPLES = [
  {
    name: "English question",
    openai: 49,
    deepseek: 51,
    text: "I'm planning a three-day trip to Lisbon in March, and I don't want to rent a car. Which neighbourhood should I stay in, and is it worth spending a whole day in Sintra? My budget is about 120 euros a night.",
  },
  {
    name: "English persona",
    openai: 55,
    deepseek: 56,
    text: "# Mara\n\n## Role\nYou are a patient tutor for first-year chemistry students.\n\n## Rules\n- **Ask first** what the student has already tried.\n- Give one hint at a time, never the whole solution.\n- If you aren't sure, say so plainly.\n",
  },
  {
    name: "English with code",
    openai: 59,
    deepseek: 59,
    text: "The function fails because `items` is undefined on the first render. Give it a default:\n\n```js\nfunction total(items = []) {\n  return items.reduce((sum, item) => sum + item.price, 0);\n}\n```\n\nAn empty list now adds up to 0.",
  },
  {
    name: "Chinese question",
    openai: 57,
    deepseek: 46,
    text: "我打算三月份去成都玩三天，不想租车，住在哪个区比较方便？熊猫基地值得花一整天吗？预算大概是每晚四百元，最好离地铁站近一点，晚上还能出去吃点东西。",
  },
  {
    name: "Chinese persona",
    openai: 65,
    deepseek: 57,
    text: "# 小林\n\n## 角色\n你是一位耐心的化学老师，学生都是大学一年级新生。\n\n## 规则\n- **先问**学生已经尝试过什么。\n- 每次只给一个提示，不要直接给出完整答案。\n- 如果不确定，就直接说明。\n",
  },
  {
    name: "Chinese advice",
    openai: 54,
    deepseek: 45,
    text: "这个问题通常是因为缓存没有更新。你可以先清除浏览器的缓存，然后重新启动开发服务器。如果页面仍然显示旧的内容，请检查 Nginx 的配置文件，确认静态资源的过期时间是否设置得太长。",
  },
  {
    name: "Chinese small talk",
    openai: 56,
    deepseek: 41,
    text: "今天加班到很晚，回家路上又下起了大雨，心情有点低落。你能陪我聊一会儿吗？其实也没什么大事，就是觉得最近总是很忙，却不知道自己到底在忙些什么。",
  },
  {
    name: "Chinese story",
    openai: 56,
    deepseek: 39,
    text: "秋天的傍晚，老街上的店铺陆续亮起了灯。卖栗子的老人推着小车慢慢走过石桥，几个放学的孩子跟在后面，一边笑一边数着口袋里的硬币。",
  },
];

test.each(SAMPLES)("$name: within 15% of both tokenizers", async (sample) => {
  for (const provider of ["openai", "deepseek"] as const) {
    const [count = 0] = await estimatorFor({ provider, model: "any" }).count([sample.text]);
    expect(Math.abs(count / sample[provider] - 1), provider).toBeLessThanOrEqual(0.15);
  }
});

test("the family follows the model's name, whoever serves it, and an unknown model lies between", async () => {
  const text = SAMPLES.map((sample) => sample.text).join("\n");
  const count = async (provider: string, model: string) => (await estimatorFor({ provider, model }).count([text]))[0];
  const [low, high] = [await count("deepseek", "any"), await count("openai", "any")];
  expect(await count("ollama", "DeepSeek-R1")).toBe(low);
  expect(await count("openrouter", "openai/gpt-4o")).toBe(high);
  expect(estimatorFor({ provider: "ollama", model: "olmo2" })).toBe(estimator);
  expect(estimateTokens(text)).toBeGreaterThan(low ?? 0);
  expect(estimateTokens(text)).toBeLessThan(high ?? 0);
});

test("nothing is no token, and a long run without spaces is many", () => {
  expect(estimateTokens("")).toBe(0);
  for (const unit of ["x", "=", "7", "🙂"]) expect(estimateTokens(unit.repeat(4000))).toBeGreaterThan(400);
});

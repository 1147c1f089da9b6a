version: 1

# Used by the add-ons that a persona asks for. A plain SOUL.md gets none of them.
persona:
  ai_name: Nova # for a persona that has no name of its own
  user_name: "" # how to address you
  user_address: "" # where you are, such as Hangzhou
  personality: professional # professional, humorous, academic, custom, or a file in prompt/*/personalities
  custom_personality: "" # the text for "custom"
  max_history_messages: 50 # applies to every persona; the smaller of this and max_rounds wins

# The environment and the settings page win over these.
model:
  # provider: ollama
  # model: qwen3:8b
  # temperature: 0.7
  # max_tokens: 1024
  max_iterations: 25 # model calls in one turn

history:
  max_rounds: 10 # a round is a question with its reply; the current question counts as one
  drop_rounds: 1 # drop this many at a time; 5 lets a provider's cache last five turns
  summarize: true # fold dropped rounds into a summary, for personas with the summary add-on

tools:
  exec: false # lets a persona run commands as you, with no sandbox; each one asks first by default
  exec_timeout: 60 # seconds

memory:
  max_tokens: 800 # for the memories add-on; the memory tool can search the rest

workspace:
  path: "" # a project folder whose AGENTS.md or CLAUDE.md to use in place of this folder's

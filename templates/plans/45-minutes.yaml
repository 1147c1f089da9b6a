version: 1
title: A plan for 45 minutes
title_zh: 45 分钟的上法
period: 45
steps:
  - lesson: 1-system-prompt
    step: Same model, same question
  - lesson: 1-system-prompt
    step: Swap the persona
  - lesson: 1-system-prompt
    step: Why the system message carries weight
  - lesson: 1-system-prompt
    step: What it costs
  - lesson: 2-no-memory
    step: The memory is a list
  - lesson: 2-no-memory
    step: A follow-up, with and without history
  - lesson: 2-no-memory
    step: Why the cost grows
  - lesson: 6-not-a-lock
    step: Ask it to break its rule
  - lesson: 6-not-a-lock
    step: A check in code
  - lesson: 6-not-a-lock
    step: Code holds only what it checks

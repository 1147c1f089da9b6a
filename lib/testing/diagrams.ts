/** One diagram of each kind that models commonly write, with a label that its drawing must hold. */
export const DIAGRAMS: Record<string, [label: string, source: string]> = {
  flowchart: [
    "用户提交订单",
    "flowchart LR\n  A[用户提交订单] --> B{库存充足？}\n  B -->|是| C[Charge the card<br/>and send a receipt]\n  B -->|否| D[通知补货]\n  C --> E[(Orders)] --> F[Ship the parcel]\n  style D fill:#fdd",
  ],
  sequence: [
    "Server",
    "sequenceDiagram\n  participant B as 浏览器\n  participant S as Server\n  B->>S: GET /chat\n  alt cached\n    S-->>B: 304\n  else\n    S-->>B: 200\n  end\n  Note over B,S: 完成",
  ],
  class: [
    "Animal",
    "classDiagram\n  Animal <|-- Duck\n  Animal : +int age\n  class Duck {\n    +List~Egg~ eggs\n    +swim()\n  }",
  ],
  state: ["Idle", "stateDiagram-v2\n  [*] --> Idle\n  Idle --> Busy: start\n  Busy --> [*]"],
  er: ["CUSTOMER", "erDiagram\n  CUSTOMER ||--o{ ORDER : places\n  ORDER {\n    int id PK\n    string status\n  }"],
  gantt: [
    "Design",
    "gantt\n  title Plan\n  dateFormat YYYY-MM-DD\n  section Work\n  Design :a, 2025-01-01, 7d\n  开发 :after a, 14d",
  ],
  pie: ["Cats", 'pie title Pets\n  "Dogs" : 38\n  "Cats" : 25\n  "金鱼" : 9'],
  mindmap: ["Origins", "mindmap\n  root((Idea))\n    Origins\n      历史\n    Tools\n      Pen"],
};

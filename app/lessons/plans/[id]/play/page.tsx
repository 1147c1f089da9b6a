export { PlanPlayer as default } from "@/components/plans/plan-player";

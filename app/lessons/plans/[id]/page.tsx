export { PlanPage as default } from "@/components/plans/plan-page";

export { JoinPage as default } from "@/components/classroom/join-page";

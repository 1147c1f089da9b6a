export { SiegePage as default } from "@/components/siege/siege-page";

export { SiegeHome as default } from "@/components/siege/siege-home";

export { AbilitiesPage as default } from "@/components/abilities/abilities-page";

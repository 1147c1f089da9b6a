export { PublishedPage as default } from "@/components/publish/published-page";

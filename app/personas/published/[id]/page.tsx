export { ConversationsPage as default } from "@/components/publish/conversations-page";

export { ChatPage as default } from "@/components/chat/chat-page";

export { LibraryPage as default } from "@/components/library/library-page";

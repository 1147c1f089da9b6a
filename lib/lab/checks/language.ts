export * from "@/lib/text/languages";

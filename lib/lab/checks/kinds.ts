// They stand below the Lab, since the guards in a persona's settings block are read by them too.
export * from "@/lib/text/check-kinds";

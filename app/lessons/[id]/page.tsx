export { LessonPage as default } from "@/components/lessons/lesson-page";

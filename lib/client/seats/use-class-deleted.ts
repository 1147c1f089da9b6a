import { useQuery } from "@tanstack/react-query";
import { api } from "../api";

/** For a student whose seat is gone: whether their whole class is. Undefined only while the server is being asked. */
export function useClassDeleted(id: string | undefined): boolean | undefined {
  const { data, isLoading } = useQuery({
    queryKey: ["class-exists", id],
    queryFn: () => api<{ exists: boolean }>(`/api/join?class=${id}`),
    enabled: id !== undefined,
  });
  return isLoading ? undefined : data?.exists === false;
}

import { type ComponentProps, type ReactNode, useRef } from "react";
import { Button } from "./button";

type FileButtonProps = ComponentProps<typeof Button> & {
  accept?: string;
  multiple?: boolean;
  onFiles(files: File[]): void;
};

export function FileButton({ accept, multiple, onFiles, ...button }: FileButtonProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // Or choosing the same file twice would do nothing.
          target.value = "";
        }}
      />
    </>
  );
}

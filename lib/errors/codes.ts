// Clients of the API read these codes, so a released one is never renamed.

/** The call to a provider, or the proxy before it. */
type ProviderCode =
  | "bad_base_url"
  | "bad_key"
  | "bad_setting"
  | "context_overflow"
  | "model_not_found"
  | "pictures_unsupported"
  | "provider_auth"
  | "provider_bad_stream"
  | "provider_credit"
  | "provider_error"
  | "provider_not_api"
  | "provider_not_set"
  | "provider_refused"
  | "provider_timeout"
  | "provider_unreachable"
  | "proxy_auth"
  | "proxy_invalid"
  | "proxy_unreachable"
  | "rate_limited"
  | "stream_cut"
  | "too_many_connections"
  | "tools_unsupported"
  | "unknown_provider";

type EmbeddedModelCode =
  | "download_cancelled"
  | "embedded_crashed"
  | "hub_refused"
  | "hub_unreachable"
  | "memory_short"
  | "model_busy"
  | "model_checksum"
  | "model_damaged"
  | "model_file_missing"
  | "model_fixed"
  | "model_name"
  | "model_needs_gguf"
  | "model_not_downloaded"
  | "model_stopped"
  | "runtime_missing";

type PersonaCode =
  | "bad_import"
  | "bad_persona_id"
  | "draft_empty"
  | "draft_unusable"
  | "instruction_empty"
  | "not_shipped"
  | "persona_empty"
  | "persona_invalid"
  | "persona_missing"
  | "persona_unreadable";

type TurnCode =
  | "approval_gone"
  | "bad_mcp"
  | "bad_path"
  | "bad_personality"
  | "bad_skill"
  | "bad_team"
  | "folder_full"
  | "memory_empty"
  | "memory_exists"
  | "memory_full"
  | "memory_too_long"
  | "no_question"
  | "not_text"
  | "outside_folder"
  | "project_rules_missing"
  | "summary_incomplete"
  | "wording_missing";

type LabCode =
  | "bad_questions"
  | "bad_suite"
  | "model_changed"
  | "no_persona"
  | "no_suggestions"
  | "no_verdict"
  | "setup_changed"
  | "question_column"
  | "regex_too_slow"
  | "suite_missing"
  | "suite_reads_files";

type ClassCode =
  | "attachments_off"
  | "bad_lesson"
  | "bad_plan"
  | "bad_siege"
  | "budget_spent"
  | "class_ended"
  | "class_full"
  | "class_model_failed"
  | "class_paused"
  | "nickname_taken"
  | "no_challenge"
  | "not_in_class"
  | "other_round"
  | "other_step"
  | "too_fast"
  | "vote_closed"
  | "too_many_guesses"
  | "too_many_streams"
  | "withheld"
  | "wrong_code";

type PublishingCode =
  "bad_channel" | "channel_failed" | "not_published" | "persona_unavailable" | "too_busy" | "wrong_key";

/** The workspace, the database and the disk under them. */
type StorageCode =
  | "bad_workspace"
  | "copy_changed"
  | "database_busy"
  | "database_down"
  | "database_unusable"
  | "disk_full"
  | "file_unreadable"
  | "name_taken"
  | "not_in_trash"
  | "not_removable"
  | "outside_workspace"
  | "read_only"
  | "version_conflict"
  | "workspace_busy";

type RequestCode =
  | "bad_json"
  | "bad_request"
  | "forbidden"
  | "foreign_host"
  | "foreign_origin"
  | "internal"
  | "method_not_allowed"
  | "not_found"
  | "too_large"
  | "unauthorized"
  | "wrong_token";

/** A file that the page could not read into an attachment. */
type AttachedFileCode = "file_damaged" | "file_locked" | "file_no_text" | "file_unsupported";

type CommandCode = "bad_env_file" | "cannot_listen" | "port_in_use" | "usage";

/** Raised by the page itself. */
type BrowserCode = "bad_archive" | "offline";

export type ErrorCode =
  | ProviderCode
  | EmbeddedModelCode
  | PersonaCode
  | TurnCode
  | LabCode
  | ClassCode
  | PublishingCode
  | StorageCode
  | RequestCode
  | AttachedFileCode
  | CommandCode
  | BrowserCode;

/** A test for a group of codes, in which the compiler finds one that is misspelt or gone. */
export function oneOf(...codes: ErrorCode[]): (error: { code: ErrorCode } | null | undefined) => boolean {
  return (error) => !!error && codes.includes(error.code);
}

import { AppError, messageOf, oneOf, systemCode } from "@/lib/errors";
import type { Bilingual } from "@/lib/text/locale";
import type { ProxySetting } from "./settings";

export function badProxyAddress({ variable, address }: ProxySetting): AppError {
  return new AppError("proxy_invalid", 502, [
    `${variable} (${address}) is not a proxy address that Soulscope can use. Write it as http://host:port, https://host:port or socks5://host:port, or unset it, then restart.`,
    `${variable}（${address}）不是 Soulscope 能使用的代理地址。请写成 http://主机:端口、https://主机:端口 或 socks5://主机:端口，或取消该变量，然后重启。`,
  ]);
}

/** Words a failure on the way to `host`. The cause is not kept, since causes reach the log. */
export function proxyFailed({ variable, address }: ProxySetting, host: string, cause: unknown): AppError {
  const message = messageOf(cause);
  const status = /^Proxy .*\((\d{3})\)/.exec(message)?.[1];
  if (status === "407" || /authentication (failed|method)/i.test(message)) {
    return new AppError("proxy_auth", 502, [
      `The proxy ${address} did not accept the login. Put the right one in ${variable}, as name:password@host:port, then restart.`,
      `代理 ${address} 未接受登录信息。请在 ${variable} 中按 用户名:密码@主机:端口 填写正确的信息，然后重启。`,
    ]);
  }
  const code = systemCode(cause);
  const reason = status ? `HTTP ${status}` : code && !code.startsWith("UND_ERR") ? code : message;
  const wayOut: Bilingual = /CERT|SIGNATURE/.test(reason)
    ? [
        "If the proxy inspects traffic, start Soulscope with NODE_EXTRA_CA_CERTS set to its certificate file.",
        "如果代理会检查流量，请在启动 Soulscope 时把 NODE_EXTRA_CA_CERTS 设为它的证书文件。",
      ]
    : [
        `Check that the proxy is running and that ${variable} is right, or add ${host} to NO_PROXY.`,
        `请确认代理已启动、${variable} 无误，或把 ${host} 加入 NO_PROXY。`,
      ];
  return new AppError("proxy_unreachable", 502, [
    `${host} cannot be reached through the proxy ${address} (${reason}). ${wayOut[0]}`,
    `无法通过代理 ${address} 连接 ${host}（${reason}）。${wayOut[1]}`,
  ]);
}

const isProxyFault = oneOf("proxy_auth", "proxy_invalid", "proxy_unreachable");

/** The proxy's fault among the causes of a failed request, if the fault was there. */
export function proxyFaultIn(error: unknown): AppError | undefined {
  if (error instanceof AppError && isProxyFault(error)) return error;
  return error instanceof Error ? proxyFaultIn(error.cause) : undefined;
}

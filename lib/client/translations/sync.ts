import { plural } from "../format";
import type { Translations } from "../locale";

export const syncText = {
  title: ["Your devices", "你的设备"],
  lead: [
    "The server can keep a copy of your chats, with their attachments, so that each of your browsers has them all.",
    "服务器可以保存一份你的对话及其附件，让你的每个浏览器都有全部对话。",
  ],
  ask: ["Sync this browser's chats with the server?", "要让此浏览器的对话与服务器同步吗？"],
  exchange: [
    (own: number, stored: number) =>
      `This browser has ${plural(own, "chat")}, and the server has ${stored.toLocaleString("en-US")}.`,
    (own: number, stored: number) => `此浏览器有 ${own} 个对话，服务器上有 ${stored} 个。`,
  ],
  readersByToken: [
    "Anyone who has the owner's token or link can read the server's chats. Students cannot.",
    "任何拿到所有者令牌或链接的人都能读到服务器上的对话，学生则不能。",
  ],
  readersHere: [
    "Anyone who uses this computer can read the server's chats.",
    "任何使用这台电脑的人都能读到服务器上的对话。",
  ],
  yes: ["Sync", "同步"],
  no: ["Don't sync", "不同步"],
  more: ["More in Settings", "在设置中查看"],
  askOlder: [
    (count: number) => `Copy ${plural(count, "older chat")} to the server, for your other devices?`,
    (count: number) => `要把之前的 ${count} 个对话复制到服务器，供你的其他设备使用吗？`,
  ],
  copyThem: ["Copy to the server", "复制到服务器"],
  leaveThem: ["Keep in this browser only", "只留在此浏览器"],
  isOff: [
    "This browser does not sync, so it gets no chats from the server. Syncing also sends it this browser's.",
    "此浏览器没有开启同步，所以收不到服务器上的对话。开启后，此浏览器的对话也会发送到服务器。",
  ],
  syncThis: ["Sync this browser", "同步此浏览器"],
  holds: [
    (count: number) => `The server has ${plural(count, "chat")}, counting deleted ones.`,
    (count: number) => `服务器上有 ${count} 个对话（含已删除的）。`,
  ],
  owed: [
    (count: number) => `Changes to ${plural(count, "chat")} are still to be sent.`,
    (count: number) => `还有 ${count} 个对话的改动尚未发送。`,
  ],
  refused: [
    (title: string) =>
      `“${title}” is not being synced: the server, or a proxy before it, would not take it, most likely for its size. It is safe in this browser, and can be moved by an export.`,
    (title: string) =>
      `“${title}”没有同步：服务器或它前面的代理不肯接收，多半是因为太大。它仍保存在此浏览器中，可以通过导出来转移。`,
  ],
  failed: [
    (reason: string) => `Chats are not being synced, and are safe in this browser. ${reason}`,
    (reason: string) => `对话暂时没有同步，但仍保存在此浏览器中。${reason}`,
  ],
  kept: [
    "Another device erased a chat without having seen all of its messages. It is kept in Deleted chats.",
    "另一台设备永久删除了一个对话，但没有看到其中的全部消息，所以它已保留在“已删除的对话”中。",
  ],
  erase: ["Erase the server's copy", "清除服务器上的副本"],
  eraseWarning: [
    "Each browser keeps the chats that it has; one that only the server has is lost. Sync stops here, and every other browser is asked before it syncs again.",
    "各个浏览器会保留已有的对话；只存在于服务器上的对话将会丢失。此浏览器会停止同步，其他浏览器再次同步前都会先询问。",
  ],
  phone: ["Open it on your phone", "在手机上打开"],
  howToOpen: [
    "Only this computer can reach the server now. To let a phone on the same network in, stop Soulscope and start it with this command. A QR code then appears here.",
    "目前只有这台电脑能访问服务器。要让同一网络里的手机访问，请停止 Soulscope，再用下面的命令启动，这里就会出现二维码。",
  ],
  qr: ["QR code of this server's address", "本服务器地址的二维码"],
  address: ["Address", "地址"],
  signIn: ["Put the token in the code", "把令牌放进二维码"],
  asksForToken: [
    "Scan it on the same network. The phone then asks for the token that the terminal shows.",
    "请在同一网络下扫码。手机随后会要求输入终端里显示的令牌。",
  ],
  signsIn: [
    "Whoever scans this code is signed in as the owner. Show it to nobody else.",
    "扫这个码的人会以所有者身份登录。请不要给别人看。",
  ],
} satisfies Translations;

// Runs the packed extension in code-server under Chromium, and takes a picture of the demo's warning and of a completion.
// Needs `loadlint`, `code-server` and `chromium` on PATH. usage: npm run screenshot
import { execFileSync, spawn } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { name, version } from "../package.json";

const which = (program: string): string => execFileSync("which", [program]).toString().trim();

const SETTINGS = {
  "loadlint.path": which("loadlint"),
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "editor.minimap.enabled": false,
  "chat.disableAIFeatures": true,
};

async function photograph(address: string, project: string): Promise<void> {
  const browser = await chromium.launch({
    executablePath: which("chromium"),
    args: ["--disable-quic", "--disable-background-networking"],
  });
  try {
    const page = await browser.newPage({ viewport: { width: 1200, height: 660 } });
    page.setDefaultTimeout(60_000);
    await page.route((url) => url.hostname !== "127.0.0.1", (route) => route.abort());
    await page.goto(`${address}?folder=${project}`);
    await page.getByRole("treeitem", { name: "hana" }).click();
    await page.getByRole("treeitem", { name: "LOAD_STOCK" }).dblclick();
    await page.locator(".squiggly-warning").first().waitFor();
    await page.locator(".view-lines").first().click();
    await page.keyboard.press("F8");
    await page.locator(".marker-widget", { hasText: "watermark-timezone-mismatch" }).waitFor();
    await page.keyboard.press("Control+g");
    await page.keyboard.type("15:29\n");
    await page.keyboard.press("Control+Space");
    await page.locator(".suggest-widget", { hasText: "NVARCHAR(30) KEY" }).waitFor();
    await page.screenshot({ path: "../../docs/images/vscode.png" });
  } finally {
    await browser.close();
  }
}

async function main(): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "loadlint-"));
  const project = join(scratch, "demo");
  cpSync("../../testdata/demo", project, { recursive: true });
  mkdirSync(join(scratch, "User"));
  writeFileSync(join(scratch, "User", "settings.json"), JSON.stringify(SETTINGS));

  const own = ["--user-data-dir", scratch, "--config", join(scratch, "config.yaml")];
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };
  execFileSync("code-server", [...own, "--install-extension", `${name}-${version}.vsix`], { env });
  const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];
  const server = spawn("code-server", [...own, ...quiet, "--auth", "none", "--bind-addr", "127.0.0.1:0"], { env });
  try {
    const address = await new Promise<string>((resolve) =>
      server.stdout.on("data", (log: Buffer) => log.toString().match(/http:\/\/127\.0\.0\.1:\d+\//)?.forEach(resolve)),
    );
    await photograph(address, project);
  } finally {
    server.kill();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

void main();

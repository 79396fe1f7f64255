import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

// By suffix, since other extensions give these files languages of their own. The server decides by content.
const FILES =
  "**/{*.sql,*.SQL,*.sqlscript,*.hdb*,*.hdi*,*.xsjob,*.abap,*.asddls,*.ddls,*.ddl,*.cds,*.acds,*.abapcds,*.atl,*.json,*.csn,*.xml,*.dtpa,*.trfn,*.adso,*.calculationview,*.csv,*.CSV,*.tsv,*.txt,*.TXT,*.xls,loadlint.toml}";

let client: LanguageClient | undefined;

function defaultProgram(): string {
  // Windows on Arm runs x64 programs.
  const file = process.platform === "win32" ? "win32-x64/loadlint.exe" : `${process.platform}-${process.arch}/loadlint`;
  const carried = join(__dirname, "programs", file);
  return existsSync(carried) ? carried : "loadlint";
}

async function canRun(program: string): Promise<boolean> {
  try {
    await promisify(execFile)(program, ["--version"]);
    return true;
  } catch {
    return false;
  }
}

async function explainMissing(program: string): Promise<void> {
  const choice = await window.showErrorMessage(
    `Cannot run "${program}". Install loadlint's .deb or tarball, or build it with ci/loadlint in its repository; ` +
      "then put it on PATH or set loadlint.path.",
    "Open settings",
  );
  if (choice) await commands.executeCommand("workbench.action.openSettings", "loadlint.path");
}

async function restart(): Promise<void> {
  await deactivate();
  const program = workspace.getConfiguration("loadlint").get<string>("path") || defaultProgram();
  if (!(await canRun(program))) return void explainMissing(program);
  client = new LanguageClient("loadlint", { command: program, args: ["lsp"] }, { documentSelector: [{ scheme: "file", pattern: FILES }] });
  await client.start();
}

export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    commands.registerCommand("loadlint.restart", restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("loadlint.path") && restart()),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  await running?.stop();
}

// Starts "diorama lsp", tells it where the cursor is, and offers its preview as a command.
"use strict";
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const FILES = ["json", "jsonc", "hlsl"].map((language) => ({ scheme: "file", language }));

let client;

function tellOfCursor(editor) {
  if (client.isRunning() && editor && vscode.languages.match(FILES, editor.document)) {
    const convert = client.code2ProtocolConverter;
    client.sendNotification(
      "diorama/cursor", convert.asTextDocumentPositionParams(editor.document, editor.selection.active));
  }
}

async function openPreview(editor) {
  await vscode.commands.executeCommand("diorama.preview", editor.document.uri.toString());
  tellOfCursor(editor);
}

async function activate(context) {
  const command = vscode.workspace.getConfiguration("diorama").get("program");
  client = new LanguageClient("diorama", "Diorama", { command, args: ["lsp"] }, { documentSelector: FILES });
  context.subscriptions.push(
    vscode.commands.registerTextEditorCommand("diorama.openPreview", (editor) => {
      openPreview(editor).catch((error) => vscode.window.showErrorMessage(`Diorama: ${error.message}`));
    }),
    vscode.window.onDidChangeTextEditorSelection((event) => tellOfCursor(event.textEditor)));
  await client.start().catch(() => vscode.window.showErrorMessage(
    "Diorama could not start. Put its program on the PATH, or name it in the setting diorama.program."));
}

function deactivate() {
  return client?.stop();
}

module.exports = { activate, deactivate };

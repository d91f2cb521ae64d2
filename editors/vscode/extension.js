// Starts `tdgen lsp`, which does all the work.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const command = vscode.workspace.getConfiguration("tdgen").get("path");
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "tablegen" }));
  client = new LanguageClient("tdgen", { command, args: ["lsp"] }, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();

importScripts("answer.js");

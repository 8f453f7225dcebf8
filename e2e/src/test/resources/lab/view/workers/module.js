import "./answer.js";

export { McpServer } from '@modelcontextprotocol/server';
export { serveStdio } from '@modelcontextprotocol/server/stdio';
export { array, looseObject, number, strictObject, string } from 'zod';

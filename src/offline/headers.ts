/** The security headers of the site. The page, the service worker and the preview server all take them from here. */

const modelHosts = [
  'https://huggingface.co',
  'https://*.huggingface.co',
  'https://*.hf.co',
  'https://raw.githubusercontent.com',
];
const loopback = ['http://127.0.0.1:*', 'http://localhost:*', 'https://127.0.0.1:*', 'https://localhost:*'];

export const contentSecurityPolicy = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  // The editor and the charts write their own style elements.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  // wllama starts its workers from blobs.
  "worker-src 'self' blob:",
  `connect-src 'self' blob: data: ${[...modelHosts, ...loopback].join(' ')}`,
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

export const securityHeaders = {
  // A worker obeys the policy that came with its own script, not the page's meta element.
  'Content-Security-Policy': contentSecurityPolicy,
  // Isolation gives wllama threads. It blocks nothing of ours: every request to another origin uses CORS.
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

import './styles/base.css';
import { mount } from 'svelte';
import App from './shell/App.svelte';
import { isAskOnly } from './shell/route.svelte.ts';
import { offline } from './state/offline.svelte.ts';

// The ask-only page saves no copy of the site, but keeps up to date the one that serves it.
if (!isAskOnly || navigator.serviceWorker?.controller) void offline.save();

const target = document.body;

if (isAskOnly) void import('./release/ReleasePage.svelte').then((page) => mount(page.default, { target }));
else mount(App, { target });

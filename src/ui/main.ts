import './styles/base.css';
import { mount } from 'svelte';
import App from './shell/App.svelte';
import { isAskOnly } from './shell/route.svelte.ts';

const target = document.body;

if (isAskOnly) void import('./release/ReleasePage.svelte').then((page) => mount(page.default, { target }));
else mount(App, { target });

import { enfilade } from 'enfilade/vite';
import { defineConfig } from 'vite';

export default defineConfig({ plugins: [enfilade()] });

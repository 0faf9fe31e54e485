/** GraphiQL's stylesheet embeds fonts, which the Content-Security-Policy refuses and the console has no use for. */
export const withoutDataFonts = {
  postcssPlugin: 'without-data-fonts',
  AtRule: {
    'font-face'(rule: { remove(): unknown }) {
      if (/url\(["']?data:/.test(rule.toString())) rule.remove();
    },
  },
};

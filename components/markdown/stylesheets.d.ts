// Lets stylesheets be imported before a build has written next-env.d.ts.
declare module "*.css" {}

export { default as remarkMdx } from 'remark-mdx';

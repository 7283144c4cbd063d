/** A name and its value in `ARG`, `ENV` or `LABEL`. */
interface DockerVariable {
  id: string;
  name: string;
  /** Undefined for an `ARG` with no default. */
  value: string | undefined;
}

export interface DockerInstruction {
  /** Such as `Dockerfile build RUN apt-get`. */
  id: string;
  /** In capitals, such as `RUN`. */
  keyword: string;
  line: number;
  /** Options such as `--chown=app`, by name. One that is given twice has its values on a line each. */
  flags: Record<string, string>;
  /** The arguments: words, or the items of a JSON list. A command in shell form is one. */
  args: string[];
  /** The arguments as one text, followed by the lines of its heredocs. */
  value: string;
  /** All that follows the keyword, with no variable resolved, and the lines of its heredocs. */
  source: string;
  /** What `ARG`, `ENV` or `LABEL` sets, or an `ARG` or `ENV` after `ONBUILD`. */
  variables: DockerVariable[];
}

export interface DockerStage {
  /** Such as `Dockerfile build`. */
  id: string;
  /** What follows `AS`, in lower case. */
  name: string | undefined;
  /** An image, `scratch`, or the name of an earlier stage. */
  from: string;
  /** Its own, starting with `FROM`. */
  instructions: DockerInstruction[];
  /** What the last `USER` says, here or in a stage that this one builds on. Without one it is unresolved. */
  user: string;
  /** Whether there is such a `USER`. */
  setsUser: boolean;
}

/** An image that the build takes from outside. */
export interface DockerImage {
  id: string;
  /** Such as `node:22@sha256:…`. */
  reference: string;
  name: string;
  tag: string | undefined;
  digest: string | undefined;
}

export interface Dockerfile {
  stages: DockerStage[];
  /** The last stage, which is what a build gives by default. */
  final: DockerStage;
  /** Those of every stage, after any `ARG` above the first `FROM`. */
  instructions: DockerInstruction[];
  /** What `FROM`, `COPY --from` and `RUN --mount` name, apart from stages and `scratch`. */
  images: DockerImage[];
}

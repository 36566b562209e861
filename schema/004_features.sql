-- Pictures. What is computed from pixels is cached by `image_id`, a digest of the file's bytes.
-- A stored vector is `scale` times `codes`.

-- `file_stamp` (size and time) shows when the file has changed. `problem` is why it is set aside.
CREATE TABLE _internal.photo_images (
    photo_id VARCHAR NOT NULL,
    file_stamp VARCHAR,
    image_id UUID,
    problem VARCHAR
);

-- `model` is empty for sift, hog and tiny, and for the scores of the trained scene classifier.
CREATE TABLE _internal.image_vectors (
    image_id UUID NOT NULL,
    descriptor VARCHAR NOT NULL,
    model VARCHAR NOT NULL,
    scale FLOAT NOT NULL,
    codes TINYINT[] NOT NULL
);

-- `colours` serves for labels, as in 'blue over green'.
CREATE TABLE _internal.image_thumbnails (
    image_id UUID NOT NULL,
    colours VARCHAR NOT NULL,
    jpeg BLOB NOT NULL
);

CREATE TABLE _internal.own_vectors (
    photo_id VARCHAR NOT NULL,
    descriptor VARCHAR NOT NULL,
    scale FLOAT NOT NULL,
    codes TINYINT[] NOT NULL
);

-- The classes of each scene classifier. The trained one has an empty `model`, and its linear SVMs
-- here; they read the embeddings of `image_model`, or sift and hog if that is empty.
CREATE TABLE _internal.scene_classes (
    model VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    image_model VARCHAR,
    weights FLOAT[],
    bias FLOAT
);

-- A topic's principal axes of each descriptor. `shift` is the mean's coordinate on the axis.
CREATE TABLE _internal.vector_axes (
    topic VARCHAR NOT NULL,
    descriptor VARCHAR NOT NULL,
    axis INTEGER NOT NULL,
    shift FLOAT NOT NULL,
    scale FLOAT NOT NULL,
    codes TINYINT[] NOT NULL
);

-- Coordinates on those axes. `image_id` is the picture that they came from, if any.
CREATE TABLE _internal.reduced_vectors (
    topic VARCHAR NOT NULL,
    photo_id VARCHAR NOT NULL,
    descriptor VARCHAR NOT NULL,
    image_id UUID,
    vector FLOAT[] NOT NULL
);

mod answers;
mod files;
mod properties;

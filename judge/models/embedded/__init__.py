"""The default judge: a small vision-language model that runs in this process."""

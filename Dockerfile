FROM python:3.11-slim

ENV HIBON_DATA=/data NUMBA_CACHE_DIR=/home/hibon/.cache/numba PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1
RUN useradd --create-home --uid 1000 hibon && install -d -m 700 -o hibon -g hibon /data

COPY requirements.txt /src/
RUN pip install --requirement /src/requirements.txt
COPY . /src
RUN pip install --no-deps /src

USER hibon
WORKDIR /home/hibon
VOLUME /data
EXPOSE 8000
CMD ["hibon", "serve", "--host", "0.0.0.0"]

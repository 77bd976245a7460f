FROM python:3.11-slim
COPY . /source
RUN pip install --no-cache-dir /source && useradd --create-home chalkstep
USER chalkstep
ENV STREAMLIT_SERVER_HEADLESS=true
EXPOSE 8501
ENTRYPOINT ["chalkstep", "--host", "0.0.0.0", "--port", "8501"]
